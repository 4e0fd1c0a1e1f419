# Reading users' files, genomes and tracks.
ARG PARENT
FROM $PARENT

RUN --mount=type=secret,id=ca_bundle,target=/etc/ssl/certs/ca-certificates.crt \
    pip install --requirement /opt/requirements/prepare.txt
