"""`python -m kootable`."""

from kootable.cli.main import run

if __name__ == "__main__":
    run()
