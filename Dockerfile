FROM python:3.12-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/reprowatch \
    && /opt/reprowatch/bin/pip install --no-cache-dir --constraint /source/requirements.lock /source

FROM python:3.12-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends git openssh-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /var/lib/reprowatch reprowatch
COPY --from=build /opt/reprowatch /opt/reprowatch
ENV PATH=/opt/reprowatch/bin:$PATH REPROWATCH_HOME=/var/lib/reprowatch PYTHONUNBUFFERED=1
USER reprowatch
WORKDIR /var/lib/reprowatch
VOLUME /var/lib/reprowatch
EXPOSE 8000
ENTRYPOINT ["reprowatch"]
CMD ["up", "--host", "0.0.0.0"]
