# From the root of the checkout: docker build -f deploy/Dockerfile -t tilebase:1.0.0 .
FROM mambaorg/micromamba:2 AS build
USER root
COPY . /src
RUN /src/deploy/bundle /opt/tilebase

FROM debian:12-slim
COPY --from=build /opt/tilebase /opt/tilebase
ENV PATH=/opt/tilebase/bin:$PATH
# The tables are part of the image, so replicas need no volume.
ARG TABLES="3x3 4x4"
ENV TILEBASE_DB=/var/lib/tilebase
RUN tilebase-build $TABLES && chown -R 65532:65532 "$TILEBASE_DB"
USER 65532:65532
EXPOSE 50051 8080
ENTRYPOINT ["tilebased"]
# It refuses to start like this until you add the TLS flags or --allow-plaintext.
CMD ["--listen", "0.0.0.0:50051"]
