# Reading users' files, genomes and tracks.
ARG PARENT
FROM $PARENT

RUN apt-get update \
    && apt-get install --yes --no-install-recommends bedtools \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=type=secret,id=ca_bundle,target=/etc/ssl/certs/ca-certificates.crt \
    pip install --requirement /opt/requirements/prepare.txt
