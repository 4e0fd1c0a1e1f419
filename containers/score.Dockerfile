# The families' features, calls and annotation, and the explorers' drawings of structures.
ARG PARENT
FROM $PARENT

RUN --mount=type=secret,id=ca_bundle,target=/etc/ssl/certs/ca-certificates.crt \
    pip install --requirement /opt/requirements/score.txt
