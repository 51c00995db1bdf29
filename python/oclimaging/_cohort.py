# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Many registrations, on a Dask cluster."""

import inspect
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from . import _core
from ._itkocl import Row
from ._kinds import PathLike, is_path
from ._progress import show_progress
from ._registration import REQUEST_FILE, list_results, register
from ._transform import Transform

_FILE_ARGUMENTS = {"fixed", "moving", "labels", "fixed_mask", "moving_mask", "initial"}


def device_cluster(devices: Sequence[int | str] | None = None, **options: Any) -> Any:
    """Starts a `LocalCluster` with one worker for each device. `options` are those of that class.

    By default the devices are all GPUs, or all others if there is none.
    """
    from distributed import LocalCluster

    if devices is None:
        found = _core.devices() or [_core.device()]  # The latter says what to install.
        devices = [device.index for device in [device for device in found if device.is_gpu] or found]
    cluster = LocalCluster(**{"threads_per_worker": 1, "dashboard_address": None, **options}, n_workers=0)
    for number, device in enumerate(devices):
        # In the environment, the choice outlasts a restart of the worker.
        settings = cluster.new_spec["options"]
        settings = settings | {"env": settings.get("env", {}) | {"ITK_OCL_DEVICE": str(device)}}
        cluster.worker_spec[number] = cluster.new_spec | {"options": settings}
    cluster.scale(len(devices))
    cluster.wait_for_workers(len(devices))
    return cluster


def _name_subjects(paths: Sequence[PathLike]) -> dict[str, PathLike]:
    """Names each subject after the part of its path that the others do not share."""
    whole = [Path(path).absolute() for path in paths]
    shared = os.path.commonpath([path.parent for path in whole]) if whole else ""
    names = ["_".join(Path(str(path).removesuffix(".gz")).relative_to(shared).with_suffix("").parts) for path in whole]
    if len(set(names)) < len(names):
        raise ValueError("two moving images would share a folder; give a dictionary from names to images")
    return dict(zip(names, paths, strict=True))


def _describe(value: Any) -> Any:
    """Changes when the value does, or a file that it names."""
    from dask.base import tokenize

    if isinstance(value, Transform):
        return [[_describe(step), _describe(getattr(step, "path", None))] for step in value._steps]
    if isinstance(value, list | tuple):
        return [_describe(item) for item in value]
    if isinstance(value, Path):
        files = sorted(value.rglob("*") if value.is_dir() else _core.files_of_image(value))
        return [str(value), tokenize([(f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.is_file()])]
    return value if isinstance(value, str | int | float | None) else tokenize(value)


def _make_absolute(value: Any) -> Any:
    """A worker has a working directory of its own."""
    if isinstance(value, list | tuple):
        return [_make_absolute(item) for item in value]
    return Path(value).absolute() if is_path(value) else value


def _register_subject(folder: Path, extension: str, arguments: dict[str, Any], request: str) -> None:
    register(**arguments, progress=False)._save(folder, extension, {REQUEST_FILE: request})


def _is_finished(folder: Path, request: str) -> bool:
    record, results = folder / REQUEST_FILE, list_results(folder)
    is_same = record.is_file() and record.read_bytes() == request.encode()
    return is_same and bool(results) and all((folder / name).exists() for name in results)


def _read_row(folder: Path, status: str) -> Row:
    quality = json.loads((folder / "quality.json").read_bytes())
    row = {"name": folder.name, "status": status, "device": quality["device"], "seconds": quality["seconds"]["total"]}
    for group in ("similarity", "jacobian", "inverse_error_voxels"):
        row |= {f"{group}_{name}": figure for name, figure in quality[group].items()}
    return row | {"overlap": quality["overlap"], "message": " ".join(quality["warnings"])}


def register_cohort(
    fixed: PathLike | Sequence[PathLike],
    moving: Iterable[PathLike] | Mapping[Any, PathLike | Mapping[str, Any]],
    folder: PathLike,
    *,
    client: Any = None,
    format: str = "nii.gz",
    progress: bool | None = None,
    **options: Any,
) -> list[Row]:
    """Registers many images to one, each into a folder of its own, and returns a row of quality figures for each.

    `moving` is a list of paths, or a dictionary from names to paths or to the subjects' own arguments of `register`.
    `options` are the arguments that all share. Without a Dask `client`, the work runs on a `device_cluster`.

    A row's `status` is "done", "failed" with a `message`, or "kept" if an earlier call finished it with the same files
    and options. A subject whose worker dies goes to another.
    """
    from distributed import Client, as_completed

    given = [moving] if isinstance(moving, str | os.PathLike) else moving
    named = given if isinstance(given, Mapping) else _name_subjects(list(given))
    subjects = {str(name): own for name, own in named.items()}
    if len(subjects) < len(named):
        raise ValueError("two subjects would share a folder; give them names that differ as text")
    root = Path(folder).absolute()
    rows: dict[str, Row] = {}
    waiting = {}
    for name, own in subjects.items():
        if name in ("", "..") or Path(name).name != name:
            raise ValueError(f'"{name}" cannot name a folder; give a name without a slash')
        arguments = {"fixed": fixed, **options, **(own if isinstance(own, Mapping) else {"moving": own})}
        inspect.signature(register).bind(**arguments)  # A misspelt option would otherwise fail once for each subject.
        arguments |= {key: _make_absolute(arguments[key]) for key in _FILE_ARGUMENTS & {*arguments}}
        request = json.dumps({"format": format} | {key: _describe(arguments[key]) for key in sorted(arguments)})
        if _is_finished(root / name, request):
            rows[name] = _read_row(root / name, "kept")
        else:
            waiting[name] = root / name, format, arguments, request

    with ExitStack() as stack:
        if waiting and client is None:
            client = stack.enter_context(Client(stack.enter_context(device_cluster()), set_as_default=False))
        report = stack.enter_context(show_progress("cohort", progress))
        names = {client.submit(_register_subject, *task, pure=False): name for name, task in waiting.items()}
        if names:
            stack.callback(client.cancel, list(names))
            for future in as_completed(names, loop=client.loop):
                name, error = names[future], future.exception()
                failure = {"name": name, "status": "failed", "message": str(error)}
                rows[name] = failure if error else _read_row(root / name, "done")
                if report:
                    report(len(rows) / len(subjects))
    return [rows[name] for name in subjects]
