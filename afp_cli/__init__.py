"""The `afp` command, one module a subcommand."""

import os

# After a matrix product, BLAS's threads would spin for tens of milliseconds, on the cores that the
# networks and the database need next. numpy reads this as it is imported.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
