"""The one exception that stands for a user's mistake."""


class InputError(ValueError):
    """Input that cannot be used. The message names the place, the cause and the fix.

    The command lines print it without a traceback and exit with status 2.
    """
