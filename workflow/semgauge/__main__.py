"""`python -m semgauge` is the `semgauge` command."""

from semgauge.cli.main import main

main(prog_name="semgauge")
