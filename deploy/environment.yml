# Current libraries from conda-forge, with the compiler that they need. `deploy/bundle` builds on
# these.
name: tilebase
channels: [conda-forge, nodefaults]
dependencies:
  - gcc=16
  - gxx=16
  - cmake >=4.4
  - ninja
  - patchelf
  - pkg-config
  - libgrpc >=1.83
  - libprotobuf
  - libabseil
  - rocksdb >=11
  - xxhash
  - zlib
  - openssl
  - icu
  - cli11
  - rapidjson
  - spdlog
  - libboost-headers
  - prometheus-cpp
  - gtest
  - gmock
  - benchmark
