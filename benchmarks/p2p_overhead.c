/* The yardstick for intranode-p2p: the same sends in plain C. Prints the seconds of each warm send. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES = 128 << 20, ALLOCATIONS = 2, SENDS = 5 };

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int allocation = 0; allocation < ALLOCATIONS; allocation++) {
        char *buffer = malloc(BYTES);
        double seconds[SENDS];
        if (rank == 0) memset(buffer, 1 + allocation, BYTES); /* untouched memory is one shared page of zeros */
        MPI_Barrier(MPI_COMM_WORLD);
        for (int send = 0; send < SENDS; send++) {
            double start = MPI_Wtime();
            if (rank == 0)
                MPI_Send(buffer, BYTES, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
            else
                MPI_Recv(buffer, BYTES, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            MPI_Barrier(MPI_COMM_WORLD);
            seconds[send] = MPI_Wtime() - start;
        }
        for (int send = 1; rank == 0 && send < SENDS; send++) printf("%.9f\n", seconds[send]);
        free(buffer);
    }
    return MPI_Finalize();
}
