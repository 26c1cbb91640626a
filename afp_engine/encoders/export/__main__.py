"""The command that `afp_engine.encoders.pretrained` runs. Its last line of errors is the cause."""

import argparse
import gc
import os
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description="Convert a pretrained model to ONNX.")
    parser.add_argument("kind", choices=["embedding", "entailment", "tagger", "relevance"])
    parser.add_argument("name", help="a name on the Hugging Face Hub, or a folder")
    parser.add_argument("folder", type=Path, help="an empty folder for the result")
    parser.add_argument("--revision")
    parser.add_argument("--max-tokens", type=int, required=True)
    options = parser.parse_args()

    # Tracing makes many objects that live on, and this process is short, so collecting gains nothing.
    gc.disable()
    # The hub's client reads this as it is imported.
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from afp_engine.encoders.export.conversion import export

    try:
        export(**vars(options))
    except (OSError, ValueError) as error:
        sys.exit(" ".join(str(error).split())[:400])


if __name__ == "__main__":
    main()
