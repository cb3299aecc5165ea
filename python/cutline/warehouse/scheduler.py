"""Run compiled nodes in the order that dbt's graph gives them."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from graphlib import TopologicalSorter

from cutline.engine import Engine
from cutline.errors import BuildError, InputError
from cutline.warehouse.plan import CHECKS, REFUSAL, TEST, Node
from cutline.warehouse.steps import run_node

Progress = Callable[[str, int | None, int | None], None]

# Bad input should be named as such, and not by a test that it goes on to fail.
_URGENCY = {REFUSAL: 0, TEST: 2}


def no_progress(step: str, done: int | None, total: int | None) -> None:
    """Show nothing."""


def run_nodes(engine: Engine, nodes: Sequence[Node], workers: int, progress: Progress) -> None:
    """Stop at the first failure. A parent that is not among the nodes counts as built."""
    by_name = {node.name: node for node in nodes}
    order = TopologicalSorter(_prerequisites(by_name))
    order.prepare()
    ready: list[Node] = []
    running: dict[Future[None], str] = {}
    started = 0
    with ThreadPoolExecutor(workers) as pool:
        try:
            while order.is_active():
                ready += [by_name[name] for name in order.get_ready()]
                ready.sort(key=lambda node: _URGENCY.get(node.kind, 1))
                while ready and len(running) < workers:
                    node, started = ready.pop(0), started + 1
                    progress(node.name, started, len(nodes))
                    running[pool.submit(_run, engine, node)] = node.name
                for finished in wait(running, return_when=FIRST_COMPLETED).done:
                    if finished.exception():
                        _raise_first_refusal(running)
                    finished.result()
                    order.done(running.pop(finished))
        except BaseException:
            engine.interrupt()
            raise


def _run(engine: Engine, node: Node) -> None:
    try:
        with engine.worker() as own:
            run_node(own, node)
    except (InputError, BuildError):
        raise
    except Exception as error:
        raise BuildError(f"{node.name}: {error}") from error


def _raise_first_refusal(running: dict[Future[None], str]) -> None:
    for future in running:
        if isinstance(refusal := future.exception(), InputError):
            raise refusal


def _prerequisites(nodes: dict[str, Node]) -> dict[str, set[str]]:
    """As in `dbt build`, a model waits for each refusal that reads only its ancestors."""
    parents = {name: set(node.parents) & nodes.keys() for name, node in nodes.items()}
    ancestors: dict[str, set[str]] = {}
    for name in TopologicalSorter(parents).static_order():
        ancestors[name] = parents[name].union(*(ancestors[parent] for parent in parents[name]))
    refusals = [name for name, node in nodes.items() if node.kind == REFUSAL]
    return {
        name: parents[name]
        | {r for r in refusals if node.kind not in CHECKS and parents[r] <= ancestors[name]}
        for name, node in nodes.items()
    }
