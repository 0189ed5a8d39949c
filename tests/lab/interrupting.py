from contextlib import contextmanager


def interrupting_at(count):
    """A stand-in for ``progress_bar``, which presses Interrupt once so many are done."""

    @contextmanager
    def bar(*_, **__):
        def advance(done):
            if done >= count:
                raise KeyboardInterrupt

        yield advance

    return bar
