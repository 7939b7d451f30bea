"""One more node of a cluster on loopback: `python ray_node.py ADDRESS CPUS`.

`ray start --address` will not run while Ray is held to loopback, so this adds a node as `ray.cluster_utils` does.
"""

import sys
import threading

from ray._private.node import Node
from ray._private.parameter import RayParams

settings = RayParams(
    gcs_address=sys.argv[1],
    num_cpus=int(sys.argv[2]),
    node_ip_address="127.0.0.1",
    node_manager_port=0,
    object_store_memory=100_000_000,
)
settings.dashboard_agent_listen_port = None
Node(settings, head=False, shutdown_at_exit=False, spawn_reaper=False)
print("This node will block forever.")
threading.Event().wait()
