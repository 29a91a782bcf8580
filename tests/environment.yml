# What the tests need and Debian 12 lacks. Its Python is Debian's version, for which the wheel is built.
channels: [conda-forge]
dependencies: [python=3.11, pip, dask-core, distributed, pandas, pyarrow, geckodriver, grpcurl]
