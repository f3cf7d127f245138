"""Tests the Python part of Go's trainer against the engine. Run it with `make check-train-go`."""

import gzip
import math
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import torch

import fit
from average import average
from convolution import Kernels
from model import Linear, Model, grow, load, save
from samples import Batch, Samples

BUILT_IN = Path("games/go/network/weights.bin.gz")


def agrees(model: Model, batch: Batch) -> bool:
    """To within the rounding of the labels to bytes, and of the engine's sums to 16 bits."""
    outputs = model(batch.planes, batch.global_inputs)
    policy = outputs.policy.masked_fill(~batch.playable, -math.inf).softmax(1)
    return bool(torch.allclose(policy, batch.policy, rtol=0.08, atol=1e-4)
                and torch.allclose(outputs.ownership.tanh(), batch.ownership, atol=0.01)
                and torch.allclose(outputs.result[:, :2].softmax(1)[:, 0], batch.win_rate, atol=0.005)
                and torch.allclose(outputs.scores[:, 2] * fit.LEAD_UNIT, batch.lead, atol=0.1))


class TrainerTest(unittest.TestCase):
    folder: Path
    samples: Samples

    @classmethod
    def setUpClass(cls) -> None:
        """The engine labels positions with the built-in network."""
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = Path(temporary.name)
        subprocess.run([os.environ["GO_LABELLER"], "generate", BUILT_IN, f"work={cls.folder}/go", f"teacher={BUILT_IN}",
                        f"labels={fit.HELD_OUT + 1}"], check=True)
        torch.set_num_threads(1)
        cls.samples = Samples(cls.folder / "go-samples", torch.device("cpu"), torch.float32)

    def test_the_model_computes_what_the_engine_does(self) -> None:
        # The engine labels under a random symmetry, so a position matches under one of the eight.
        model = load(BUILT_IN)
        for size, offsets in self.samples.by_size(slice(None)).items():
            batches = [self.samples.batch(size, offsets[-1:], symmetry) for symmetry in range(8)]
            self.assertTrue(any(agrees(model, batch) for batch in batches), size)

    def test_a_file_is_written_back_unchanged(self) -> None:
        save(load(BUILT_IN), self.folder / "copy.gz")
        self.assertEqual(gzip.decompress((self.folder / "copy.gz").read_bytes()),
                         gzip.decompress(BUILT_IN.read_bytes()))

    def test_growing_keeps_the_function(self) -> None:
        model = load(BUILT_IN)
        grown = grow(model, model.shape[0] + 2, model.shape[1] + 16)
        self.assertEqual(grown.shape, (model.shape[0] + 2, model.shape[1] + 16))
        batch = self.samples.batch(9, self.samples.by_size(slice(None))[9][:20])
        torch.testing.assert_close(fit.losses(grown, batch), fit.losses(model, batch), atol=1e-4, rtol=0)

    def test_averaging_takes_the_mean_of_every_weight(self) -> None:
        models = [Model(2, 8), Model(2, 8)]
        models[1].samples_seen = 5
        mean = average(models)
        self.assertEqual(mean.samples_seen, 5)
        for middle, one, another in zip(mean.parameters(), *(model.parameters() for model in models)):
            torch.testing.assert_close(2 * middle, one + another)
        with self.assertRaisesRegex(ValueError, "differ in shape"):
            average([Model(2, 8), Model(3, 8)])

    def test_the_kernels_give_the_gradients_that_pytorch_does(self) -> None:
        self.addCleanup(setattr, Linear, "kernels", None)
        offsets = self.samples.by_size(slice(None))
        for channels, size, threads in ((16, min(offsets), 1), (48, max(offsets), 2), (32, 9, 7)):
            torch.manual_seed(1)
            model = Model(2, channels)
            batch = self.samples.batch(size, offsets[size][:5])
            gradients = []
            for Linear.kernels in (None, Kernels(Path(os.environ["GO_KERNELS"]), threads)):
                model.zero_grad()
                fit.losses(model, batch)[:-1].sum().backward()
                gradients.append(torch.cat([weight.grad.flatten() for weight in model.parameters()]))
            self.assertLess((gradients[0] - gradients[1]).norm(), 1e-3 * gradients[0].norm())
            self.assertFalse(torch.equal(*gradients), "the kernels were not used")

    def test_a_foreign_file_is_refused(self) -> None:
        data = gzip.decompress(BUILT_IN.read_bytes())
        for changed in (b"other" + data[6:], data[:-9], data.replace(b"relu", b"mish"), b"qiguan-b9000-c900-s0\n"):
            (self.folder / "foreign.gz").write_bytes(gzip.compress(changed))
            with self.assertRaisesRegex(ValueError, "not made by this trainer"):
                load(self.folder / "foreign.gz")

    def test_fitting_lowers_the_held_out_loss_and_saves(self) -> None:
        torch.manual_seed(1)
        model = Model(2, 8)
        before = sum(fit.measure(model, self.samples)[:-1])
        fit.fit(model, self.samples, self.folder / "new.gz", 80_000, math.inf)
        saved = load(self.folder / "new.gz")
        self.assertGreaterEqual(saved.samples_seen, 80_000)
        self.assertLess(sum(fit.measure(saved, self.samples)[:-1]), 0.8 * before)


if __name__ == "__main__":
    unittest.main()
