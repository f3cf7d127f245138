"""Where the training runs: on a GPU if there is one. A GPU needs help to stay busy with a network so small."""

from collections.abc import Callable

import torch

from model import Model


class Device:
    def __init__(self, wants_gpu: bool = True) -> None:
        self.is_gpu = wants_gpu and torch.cuda.is_available()
        self.place = torch.device("cuda" if self.is_gpu else "cpu")
        # Gradients need the range of BF16. A teacher has none, and gains from the finer steps of FP16.
        self.student_precision = torch.bfloat16 if self.is_gpu else torch.float32
        self.teacher_precision = torch.float16 if self.is_gpu else torch.float32
        self.batch_points = (1024 if self.is_gpu else 32) * 361
        if self.is_gpu:
            self.graph_memory = torch.cuda.graph_pool_handle()
            torch.cuda.set_stream(torch.cuda.Stream())  # the default one cannot be recorded
            torch.backends.cuda.matmul.allow_tf32 = True

    def take(self, model: Model) -> Model:
        """On a GPU, fuses what lies between the convolutions. Blocks of one kind share the compiled code."""
        model.to(self.place)
        if self.is_gpu:
            for part in (*model.blocks, model.heads):
                part.compile(dynamic=True)
        return model

    def repeatable(self, work: Callable[[], None]) -> Callable[[], None]:
        """On a GPU, records the kernels of `work` at the first call, and afterwards launches them all at once.

        So it must always do the same, and take its inputs and leave its results in tensors that never move.
        """
        if not self.is_gpu:
            return work
        graph: torch.cuda.CUDAGraph | None = None

        def run() -> None:
            nonlocal graph
            if graph:
                return graph.replay()
            work()
            graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(graph, self.graph_memory, torch.cuda.current_stream()):
                work()

        return run
