"""`python -m entail`."""

import os
import sys

if __name__ == "__main__":
    # `-m` puts the working folder first on the path, where a user's models.py would hide ours.
    home = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    if sys.path[0] in ("", os.getcwd()) and os.getcwd() != home:
        del sys.path[0]

    from entail.cli import main

    main()
