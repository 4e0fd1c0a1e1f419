# Gathering, and the base of every other image. Images hold libraries only: Nextflow brings bin/.
ARG PARENT=docker.io/library/debian:bookworm-slim
FROM $PARENT

# Nextflow measures a task with ps.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates procps python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && python3 -m venv /opt/venv
ENV PATH=/opt/venv/bin:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin \
    LANG=C.UTF-8 \
    PIP_CERT=/etc/ssl/certs/ca-certificates.crt \
    PIP_NO_CACHE_DIR=1

COPY . /opt/requirements
RUN --mount=type=secret,id=ca_bundle,target=/etc/ssl/certs/ca-certificates.crt \
    pip install --requirement /opt/requirements/base.txt
