"""`--store s3://`, against a local server that takes only the key in the user's own ~/.aws."""

import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pyarrow as pa
import pytest
from mobjsim.runners import simulate
from mobjsim.sim.jit.cache import cache_folder
from support import cli

pytestmark = pytest.mark.slow
KEY = "AKIATESTKEY"
READ = """
import pyarrow.feather
from mobjsim.results import open_results
pyarrow.feather.write_feather(open_results("out").trace(), "trace.arrow")
"""


class Bucket:
    """Each command has a process of its own, since Amazon's library reads its settings only once."""

    def __init__(self, home):
        from moto.server import create_backend_app
        from werkzeug.serving import make_server

        self.name, self.requests, self._app = home.name.lower().replace("_", "-"), [], create_backend_app("s3")
        self.client = self._app.test_client()
        assert self.client.put(f"/{self.name}").status_code == 200
        self.server = make_server("127.0.0.1", 0, self._serve, threaded=True)
        self.uri = f"s3://{self.name}/sweep?region=us-east-1&scheme=http&endpoint_override=127.0.0.1:{self.server.port}"
        self.credentials = home / ".aws" / "credentials"
        self.credentials.parent.mkdir()
        self.set_key(KEY)
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")} | {
            "HOME": str(home),
            "USERPROFILE": str(home),
            "MOBJSIM_CACHE": str(cache_folder()),
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_DEFAULT_REGION": "us-east-1",
        }

    def _serve(self, request, respond):
        if f"Credential={KEY}/" not in request.get("HTTP_AUTHORIZATION", ""):
            respond("403 Forbidden", [("Content-Type", "application/xml")])
            return [b"<Error><Code>AccessDenied</Code></Error>"]
        self.requests.append("COPY" if "HTTP_X_AMZ_COPY_SOURCE" in request else request["REQUEST_METHOD"])
        return self._app(request, respond)

    def set_key(self, key):
        self.credentials.write_text(f"[default]\naws_access_key_id = {key}\naws_secret_access_key = secret\n")

    def run(self, *options):
        return cli("run", "conveyor", "--trace", "--out", "out", "--store", self.uri, *options, env=self.environment)

    def trace(self):
        subprocess.run([sys.executable, "-c", READ], env=self.environment, check=True)
        return pa.ipc.open_file("trace.arrow").read_all()


@pytest.fixture
def bucket(tmp_path_factory):
    bucket = Bucket(tmp_path_factory.mktemp("home"))
    threading.Thread(target=bucket.server.serve_forever).start()
    yield bucket
    bucket.server.shutdown()


@pytest.mark.parametrize("runner", ["local", pytest.param("ray", marks=pytest.mark.ray)])
def test_rows_are_stored_with_no_copying_or_deleting(bucket, runner):
    done = bucket.run("--runner", runner, "--workers", 1)
    assert done.returncode == 0, done.stderr
    assert "PUT" in bucket.requests and not {"COPY", "DELETE"} & set(bucket.requests)
    assert not list(Path("out").rglob("*.arrow"))
    assert bucket.trace().equals(simulate("conveyor", trace=True))


def test_a_wrong_key_is_refused_and_a_damaged_object_is_made_again(bucket):
    bucket.set_key("AKIAOTHER")
    refused = bucket.run()
    assert (refused.returncode, refused.stderr.count("\n"), "ACCESS_DENIED" in refused.stderr) == (1, 1, True)
    bucket.set_key(KEY)
    assert bucket.run().returncode == 0
    name = re.search(r"<Key>(sweep/trace/[^<]+)</Key>", bucket.client.get(f"/{bucket.name}").text)[1]
    assert bucket.client.put(f"/{bucket.name}/{name}", data=b"cut short").status_code == 200
    assert bucket.run("--resume").returncode == 0
    assert bucket.trace().equals(simulate("conveyor", trace=True))
