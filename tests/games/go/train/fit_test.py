"""Tests the Python part of Go's trainer against the engine. Run it with `make check-train-go`."""

import gzip
import io
import json
import math
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import torch

from device import Device
from fit import Distillation, losses
from model import GLOBALS
from model_file import load, save
from new_model import new_model
from samples import POSITIONS_PER_CHUNK, Window, label, read_chunk

BUILT_IN = Path("games/go/network/weights.bin.gz")
TRAINER = os.environ["GO_TRAINER"]


class TrainerTest(unittest.TestCase):
    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.file = Path(temporary.name) / "network.gz"
        torch.set_num_threads(1)
        torch.manual_seed(1)

    def positions(self):
        player = self.file.with_name("player.gz")
        save(new_model(1, 16), player)
        command = [TRAINER, "positions", player, "seed=1"]
        return self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE)).stdout

    def test_the_model_computes_what_the_engine_does(self):
        save(new_model(2, 16), self.file)
        for path in (BUILT_IN, self.file):
            model = load(path)
            examples = subprocess.check_output([TRAINER, "examples", path, "games=20", "seed=1"]).splitlines()
            self.assertEqual(len(examples), 20)
            for _, global_inputs, cells, win_rate, lead, policy, ownership in map(json.loads, examples):
                batch = label(model, torch.tensor([cells], dtype=torch.int32),
                              torch.tensor([global_inputs], dtype=torch.float32), torch.float32)
                # The engine's products have 16 bits.
                self.assertAlmostEqual(float(batch.win_rate), win_rate, delta=0.005)
                self.assertAlmostEqual(float(batch.lead), lead, delta=0.1)
                self.assertLess((batch.policy - torch.tensor(policy)).abs().max(), 0.005)
                self.assertLess((batch.ownership - torch.tensor(ownership)).abs().max(), 0.01)

    def test_a_file_is_written_back_unchanged(self):
        save(load(BUILT_IN), self.file)
        self.assertTrue(gzip.decompress(self.file.read_bytes()) == gzip.decompress(BUILT_IN.read_bytes()))

    def test_a_foreign_file_is_refused_with_the_place(self):
        data = gzip.decompress(BUILT_IN.read_bytes())
        for changed in (b"", data[:-9], data.replace(b"\n8 22", b"\n9 22"), data.replace(b"gpool_", b"other_")):
            self.file.write_bytes(gzip.compress(changed, 1))
            with self.assertRaisesRegex(ValueError, r"not a binary KataGo network of version 8: see byte \d"):
                load(self.file)

    def test_positions_that_end_or_are_something_else_are_refused(self):
        for data in (b"", b"\x09" + bytes(1000), b"text" * 100_000):
            with self.assertRaisesRegex(ValueError, "The positions have ended"):
                read_chunk(io.BytesIO(data))

    def test_a_sample_and_its_labels_turn_together(self):
        teacher = load(BUILT_IN)
        size, chunk = read_chunk(self.positions())
        window = Window(size, POSITIONS_PER_CHUNK, teacher, Device(wants_gpu=False))
        window.add(chunk[40].expand_as(chunk))
        batch = window.draw(64)
        self.assertEqual(len(batch.cells.unique(dim=0)), 8)
        # The network sees nearly the same in every symmetry.
        policy, _, _, ownership, _ = losses(teacher, batch, torch.float32).tolist()
        self.assertLess(policy, 0.2)
        self.assertLess(ownership, 0.2)

    def test_a_window_keeps_the_newest_samples(self):
        window = Window(5, 2 * POSITIONS_PER_CHUNK, new_model(1, 16), Device(wants_gpu=False))
        for number, kept in ((1, {1}), (2, {1, 2}), (3, {2, 3})):
            window.add(torch.full((POSITIONS_PER_CHUNK, GLOBALS + 25), number, dtype=torch.int32))
            self.assertEqual(set(window.draw(100).cells.unique().tolist()), kept)

    def test_fitting_lowers_the_loss_and_saves(self):
        device = Device(wants_gpu=False)
        distillation = Distillation(new_model(2, 16), load(BUILT_IN), self.positions(), device)
        distillation.run(self.file, 30_000, math.inf)
        saved = load(self.file)
        self.assertGreaterEqual(saved.samples_seen, 30_000)
        batch = distillation.windows[9].draw(500)
        before, after = (losses(model, batch, torch.float32)[:-1].sum() for model in (new_model(2, 16), saved))
        self.assertLess(after, 0.8 * before)


if __name__ == "__main__":
    unittest.main()
