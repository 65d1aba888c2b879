"""The programs in programs/, each with what should be found in it."""

from typing import NamedTuple


class Case(NamedTuple):
    source: str
    causes: tuple  # Any of these may come first. Empty where no remedy saves a tenth
    remedy: str  # The mode that applies it, or that tries one in vain
    mode: str = "slow"
    tolerance: float = 1e-6  # Of its result, since training does not repeat exactly

    @property
    def program(self):
        return self.source.partition(".")[0]


CASES = {
    f"{case.program}.{case.mode}": case
    for case in (
        Case("constant.py", ("repeated",), "fixed"),
        Case("cupy_frames.py", ("staging",), "pin"),
        Case("cupy_solver.py", ("waiting",), "fixed"),
        Case("graph_replay.py", ("pageable",), "pin"),
        Case("hf_generate.py", (), "fixed"),
        Case("jax_train.py", ("repeated", "staging"), "resident", tolerance=1e-3),
        Case("lightning_train.py", ("pageable",), "pin", tolerance=0.01),
        Case("load_checkpoint.py", ("staging",), "fixed"),
        Case("loader_bound.py", (), "pin", tolerance=0.01),
        Case("matvec.cu", ("repeated",), "fixed"),
        Case("nbody.cu", (), "pin"),
        Case("numba_frames.py", ("allocation",), "fixed"),
        Case("offload.py", ("pageable",), "pin"),
        Case("per_sample.py", ("small",), "fixed"),
        Case("pipeline.cu", ("allocation",), "serial"),
        Case("pipeline.cu", ("serial",), "fixed", mode="serial"),
        Case("round_trip.py", ("round-trip",), "fixed"),
        Case("stencil.cu", ("round-trip",), "fixed"),
        Case("thrust_elements.cu", ("small",), "fixed"),
        Case("train_amp.py", ("pageable",), "pin", tolerance=0.01),
    )
}
