"""`python -m induce`."""

from induce.cli import main

if __name__ == "__main__":
    main()
