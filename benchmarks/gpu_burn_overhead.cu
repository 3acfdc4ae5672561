// The yardstick for gpu-burn: cuBLAS products of random matrices, with no verification. Prints Gflop/s.
// Usage: gpu_burn_overhead single|double SECONDS
#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

constexpr int SIZE = 8192, PRODUCTS_PER_WAIT = 10;

void check(int status) {
    if (status != 0) {
        std::fprintf(stderr, "CUDA or cuBLAS error %d\n", status);
        std::exit(1);
    }
}

// Random, like gpu-burn's: the values decide the power that the GPU draws, and so its clock.
template <typename Real> Real *random_matrix() {
    static std::mt19937 generator;
    std::normal_distribution<Real> normal;
    std::vector<Real> values(size_t(SIZE) * SIZE);
    for (Real &value : values) value = normal(generator);
    Real *matrix;
    check(cudaMalloc(&matrix, values.size() * sizeof(Real)));
    check(cudaMemcpy(matrix, values.data(), values.size() * sizeof(Real), cudaMemcpyHostToDevice));
    return matrix;
}

template <typename Real, typename Gemm> double gflops(Gemm gemm, double duration) {
    cublasHandle_t handle;
    check(cublasCreate(&handle));
    Real *a = random_matrix<Real>(), *b = random_matrix<Real>(), *c = random_matrix<Real>(), one = 1, zero = 0;
    auto multiply = [&](int times) {
        while (times--)
            check(gemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, SIZE, SIZE, SIZE, &one, a, SIZE, b, SIZE, &zero, c, SIZE));
        check(cudaDeviceSynchronize());
    };
    multiply(1);
    auto start = std::chrono::steady_clock::now();
    double products = 0, seconds = 0;
    while (seconds < duration) {
        multiply(PRODUCTS_PER_WAIT);
        products += PRODUCTS_PER_WAIT;
        seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    return products * 2 * SIZE * SIZE * SIZE / seconds / 1e9;
}

int main(int, char **argv) {
    double duration = std::atof(argv[2]);
    bool single = std::string(argv[1]) == "single";
    std::printf("%.1f\n", single ? gflops<float>(cublasSgemm, duration) : gflops<double>(cublasDgemm, duration));
}
