"""What can keep the service from starting, or from being reached."""


class ServiceError(Exception):
    """The message is for the user, and says how to mend it."""
