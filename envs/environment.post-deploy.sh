#!/usr/bin/env bash
# Link the running semgauge into the new environment, so that jobs run the same code.
set -euo pipefail
packages=$("$CONDA_PREFIX/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
ln -sfn "$SEMGAUGE_PACKAGE" "$packages/semgauge"
