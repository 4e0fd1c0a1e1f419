# Folding: ptRNA features, and the explorers' drawings of structures.
ARG PARENT
FROM $PARENT

RUN --mount=type=secret,id=ca_bundle,target=/etc/ssl/certs/ca-certificates.crt \
    pip install --requirement /opt/requirements/ptrna.txt
