"""Run one step: python -m semgauge.steps STEP_JSON FILES_JSON LOG.

Each module here has a `run` that takes its rule's named files and settings as keywords.
"""

import gc
import importlib
import json
import logging
import os
import sys
from pathlib import Path

from semgauge.errors import InputError
from semgauge.io.memory import without_garbage_collection

log = logging.getLogger("semgauge")


def main(step_json: str, files_json: str, log_path: str) -> int:
    step = json.loads(step_json)
    everything = logging.FileHandler(log_path, "w", encoding="utf-8")
    everything.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    said: set[str] = set()  # a step that fits seven priors need not warn seven times
    terminal.addFilter(lambda record: _is_new(record.getMessage(), said))
    terminal.setFormatter(logging.Formatter(f"{step['step']}: %(message)s"))
    log.handlers = [everything, terminal]
    log.setLevel(logging.INFO)
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").addHandler(everything)

    files = {
        name: Path(paths) if isinstance(paths, str) else list(map(Path, paths))
        for name, paths in json.loads(files_json).items()
    }
    # A setting that starts with _ is there only to rerun the job when it changes.
    settings = {key: value for key, value in step["settings"].items() if not key.startswith("_")}
    log.info("Settings: %s", settings)
    try:
        with without_garbage_collection():  # a fifth of an import's time
            module = importlib.import_module(f"semgauge.steps.{step['step']}")
        gc.freeze()
        module.run(**files, **settings)
    except (InputError, OSError) as error:
        log.error("Error: %s", error)
        return 2
    except Exception:
        log.exception("Unexpected error")
        return 1
    return 0


def _is_new(message: str, said: set[str]) -> bool:
    is_new = message not in said
    said.add(message)
    return is_new


if __name__ == "__main__":
    status = main(*sys.argv[1:])
    logging.shutdown()
    # Every file is closed, and unloading the libraries takes as long as a small job.
    os._exit(status)
