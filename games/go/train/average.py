"""Averages the weights of networks, one of which was trained on from the other. See docs/go-network.md."""

import argparse
import sys
from pathlib import Path

from model import Model, load, save


def average(models: list[Model]) -> Model:
    if any(model.shape != models[0].shape for model in models):
        raise ValueError("The networks differ in shape.")
    mean = Model(*models[0].shape)
    mean.samples_seen = max(model.samples_seen for model in models)
    weights = [model.state_dict() for model in models]
    mean.load_state_dict({name: sum(each[name] for each in weights) / len(models) for name in weights[0]})
    return mean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", type=Path, nargs=2)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    save(average([load(path) for path in arguments.networks]), arguments.output)


if __name__ == "__main__":
    try:
        main()
    except (OSError, EOFError, ValueError) as error:
        sys.exit(str(error))
