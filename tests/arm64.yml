# GCC 16's headers and runtime libraries for arm64; see arm64.cmake.
channels: [conda-forge, nodefaults]
dependencies: [libstdcxx-devel_linux-aarch64=16, libgcc-devel_linux-aarch64=16]
