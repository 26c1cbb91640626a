"""`rasa train` with lazy imports, for a project whose components need no TensorFlow.

It takes the same options: `python -m afp_rasa.train --config config.yml`.
"""

import os
import sys

from afp_rasa.lazy_imports import lazy_imports


def main() -> None:
    # Rasa would import TensorFlow to apply these settings.
    for name in [name for name in os.environ if name.startswith("TF_")]:
        del os.environ[name]
    sys.argv.insert(1, "train")
    # Rasa imports much of itself only once it is training.
    with lazy_imports():
        import rasa.__main__

        rasa.__main__.main()


if __name__ == "__main__":
    main()
