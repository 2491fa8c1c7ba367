"""What the `publius` command starts: Streamlit's own command line, with a head start.

Streamlit imports a page's libraries only once a browser has loaded and connected. Here a thread
imports them during that wait.
"""

from importlib import import_module
from threading import Thread

from publius.ui.shell import interpreter
from streamlit.web.cli import main

# What the first page needs. Any other would take memory that a visitor may never use.
LIBRARIES = ("pandas", "altair", "scipy.sparse", "scipy.special")


def import_libraries() -> None:
    for name in LIBRARIES:
        import_module(name)


if __name__ == "__main__":
    interpreter.tune()
    Thread(target=import_libraries, daemon=True).start()
    main(prog_name="streamlit")
