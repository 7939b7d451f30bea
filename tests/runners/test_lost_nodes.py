"""A task on a node that has vanished, with a stand-in for Ray. tests/hosts cuts a real node off."""

import sys
from types import SimpleNamespace

import pytest
from mobjsim.runners.execution import on_ray


class Ray:
    """A task's reference is its place in `sent`. Only those in `done` ever finish."""

    def __init__(self):
        self.sent, self.done, self.is_alive, self.free_cpus = [], set(), True, 1

    def send(self, _work, item):
        self.sent.append(item)
        return len(self.sent) - 1

    def remote(self, **_):
        return lambda _function: SimpleNamespace(remote=self.send)

    def put(self, value):
        return value

    def wait(self, references, timeout):
        return [one for one in references if one in self.done][:1], []

    def nodes(self):
        return [{"NodeID": "node", "Alive": self.is_alive}]

    def cluster_resources(self):
        return {"CPU": 1}

    def available_resources(self):
        return {"CPU": self.free_cpus}


@pytest.fixture
def ray(monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", ray := Ray())
    monkeypatch.setattr(on_ray, "PATIENCE_SECONDS", -1)
    monkeypatch.setattr(on_ray, "_finished", lambda reference: ray.sent[reference])
    return ray


@pytest.mark.parametrize("finishing", [{0}, {1}, {0, 1}], ids=["the first", "the second", "both"])
def test_it_is_sent_again_once_and_gives_one_result(ray, finishing):
    tasks = on_ray._Tasks(str)
    tasks.start("lost")
    assert (tasks.finished(), ray.sent) == ([], ["lost"])
    ray.is_alive, ray.free_cpus = False, 0
    assert (tasks.finished(), ray.sent) == ([], ["lost"])
    ray.free_cpus = 1
    assert (tasks.finished() + tasks.finished(), ray.sent) == ([], ["lost", "lost"])
    ray.done = finishing
    assert (tasks.finished() + tasks.finished(), len(tasks)) == (["lost"], 0)
