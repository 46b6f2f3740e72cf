"""The .deb, the tarball and FetchContent, used from outside the checkout."""

import os
import re
import shlex
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.skipif(
    bool(os.environ.get("WATC_SANITIZED")), reason="a sanitized build is not packaged"
)

EMPTY_MODULE = b"\0asm\1\0\0\0"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout


@pytest.fixture(scope="module")
def pack(build, tool, tmp_path_factory):
    def pack(generator, pattern):
        folder = tmp_path_factory.mktemp(generator)
        run(tool("cpack"), "-G", generator, "--config", build / "CPackConfig.cmake", "-B", folder)
        (package,) = folder.glob(pattern)
        return package

    return pack


@pytest.fixture(scope="module")
def prefix(pack, tmp_path_factory):
    """The tarball, unpacked where its build never expected it."""
    folder = tmp_path_factory.mktemp("unpacked")
    run("tar", "-xf", pack("TGZ", "*.tar.gz"), "-C", folder)
    (prefix,) = folder.iterdir()
    return prefix


@pytest.fixture
def examples(root, tmp_path):
    return shutil.copytree(root / "tools/examples", tmp_path / "examples")


@pytest.fixture
def check_program(root, tool, tmp_path):
    def check(program):
        assert b"NEEDED" not in run(tool("readelf"), "--dynamic", program)
        shutil.copy(root / "samples/hello.wat", tmp_path)
        run(program, "hello.wat", cwd=tmp_path, env={})
        assert run(tool("wasmtime"), tmp_path / "hello.wasm") == b"Hello, World!\n"

    return check


def test_the_deb_installs_where_no_other_package_is(pack, tool, tmp_path, check_program):
    system = tmp_path / "system"
    (system / "var/lib/dpkg").mkdir(parents=True)
    dpkg = [tool("dpkg"), f"--root={system}", f"--log={tmp_path / 'log'}"]
    run(*dpkg, "--force-not-root,bad-path", "--install", pack("DEB", "*.deb"))
    check_program(system / "usr/bin/watc")
    for path in (
        "man/man1/watc.1.gz",
        "doc/watc/docs/linking.md",
        "bash-completion/completions/watc",
        "zsh/vendor-completions/_watc",
        "fish/vendor_completions.d/watc.fish",
    ):
        assert (system / "usr/share" / path).is_file()


def test_the_tarballs_program_runs(prefix, check_program):
    check_program(prefix / "bin/watc")


def test_the_headers_need_only_the_standard_library(prefix, tool):
    include = prefix / "include"
    assert [path.name for path in include.iterdir()] == ["watc"]
    headers = sorted(include.rglob("*.h"))
    for header in headers:
        foreign = re.findall(r"#include <(.*[./].*)>", header.read_text())
        assert set(foreign) <= {"stddef.h", "stdint.h"}, header
    program = "".join(f"#include <{header.relative_to(include)}>\n" for header in headers)
    compiler = [tool("c++"), "-std=c++20", "-fsyntax-only", "-I", include]
    run(*compiler, "-x", "c++", "-", input=program.encode())


def test_find_package(prefix, examples, tool):
    run(tool("cmake"), "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=examples)
    run("cmake", "--build", "build", "--target", "assemble_c", "assemble_cpp", cwd=examples)
    for program in ("assemble_c", "assemble_cpp"):
        assert run(examples / "build" / program, "(module)") == EMPTY_MODULE


@pytest.mark.parametrize(
    ("package", "compiler", "standard", "source"),
    [("watc", "c++", "c++20", "assemble.cpp"), ("watc-c", "cc", "c99", "assemble.c")],
)
def test_pkg_config(prefix, examples, tool, package, compiler, standard, source):
    (description,) = prefix.rglob(f"{package}.pc")
    env = os.environ | {"PKG_CONFIG_PATH": str(description.parent)}
    flags = shlex.split(run(tool("pkg-config"), "--cflags", "--libs", package, env=env).decode())
    run(tool(compiler), f"-std={standard}", "-pedantic-errors", source, *flags, cwd=examples)
    loader = {"LD_LIBRARY_PATH": str(description.parents[1])}
    assert run(examples / "a.out", "(module)", env=loader) == EMPTY_MODULE


@pytest.mark.skipif(not os.environ.get("CI"), reason="it compiles the library again; set CI=true")
def test_fetch_content(root, examples, tool, tmp_path):
    # A repository of the work tree, so that what is tested need not be committed.
    origin = tmp_path / "watc.git"
    run(tool("git"), "init", "--bare", "--initial-branch=main", origin)
    git = ["git", f"--git-dir={origin}", f"--work-tree={root}"]
    run(*git, "add", "CMakeLists.txt", "assembler", "common", "tools/cmake", cwd=root)
    identity = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgSign=false"]
    run(*git, *identity, "commit", "--message=Snapshot")

    (examples / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        project(consumer LANGUAGES CXX)
        include(FetchContent)
        FetchContent_Declare(watc GIT_REPOSITORY {origin.as_uri()} GIT_TAG main)
        FetchContent_MakeAvailable(watc)
        add_executable(consumer assemble.cpp)
        target_link_libraries(consumer PRIVATE watc::watc)
    """)
    with (examples / "assemble.cpp").open("a") as source:
        source.write('#if __has_include("common/span.h")\n#error a private name leaks\n#endif\n')
    run(tool("cmake"), "-B", "build", cwd=examples)
    run("cmake", "--build", "build", "--parallel", str(os.cpu_count()), cwd=examples)
    assert run(examples / "build/consumer", "(module)") == EMPTY_MODULE
    assert not list(examples.rglob("libwatc_c.so"))
