# Linux for those whose system has no nvcc. `make` fetches the compiler into build/.
FROM debian:12-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends build-essential ca-certificates git python3-pip \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --shell /bin/bash student
USER student
