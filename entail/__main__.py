"""`python -m entail`."""

from entail.cli import main

if __name__ == "__main__":
    main()
