"""`python -m flexdoc_cli` is the `flexdoc` command."""

from flexdoc_cli.cli.main import main

if __name__ == "__main__":
    main(prog_name="flexdoc")
