"""A real MariaDB, on port 3306 of a loopback address of its own."""

import os
import random
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import pymysql

from ..api import wait_for
from ..errors import SandboxError
from ..processes import Processes
from .programs import Programs

_SYSTEM_TABLES = ("mysql_system_tables.sql", "mysql_performance_tables.sql", "mysql_system_tables_data.sql")


def quoted(identifier: str) -> str:
    return "`" + identifier.replace("`", "``") + "`"


class MariaDBServer:
    def __init__(self, programs: Programs, processes: Processes, root_password: str) -> None:
        self._programs = programs
        self._processes = processes
        self.address = "127." + ".".join(str(random.randrange(1, 255)) for _ in range(3))
        self.root_password = root_password
        self._name = f"mariadb-{self.address.replace('.', '-')}"
        self._folder = processes.folder / self._name
        self._folder.mkdir()
        self._install()
        listening = {"bind-address": self.address, "port": 3306, "socket": self._folder / "socket"}
        processes.start(
            programs.mariadbd,
            self._flags() | listening,
            "--no-defaults",
            name=self._name,
            environment=programs.mariadb_environment,
        )
        wait_for(self._answers, "MariaDB to start", 120)

    def stop(self) -> None:
        self._processes.kill(self._name)
        shutil.rmtree(self._folder)

    def connect(self, user: str, password: str, schema: str | None = None) -> "pymysql.Connection[Any]":
        return pymysql.connect(host=self.address, user=user, password=password, database=schema, autocommit=True)

    def run(self, statement: str, *values: str) -> Sequence[tuple[Any, ...]]:
        """As root."""
        with self.connect("root", self.root_password) as connection, connection.cursor() as cursor:
            cursor.execute(statement, values or None)
            return list(cursor.fetchall())

    def copy_schema(self, source: str, copy: str) -> None:
        self.run(f"CREATE DATABASE {quoted(copy)}")
        with self.connect("root", self.root_password, copy) as connection, connection.cursor() as cursor:
            cursor.execute("SET foreign_key_checks = 0")
            for (table,) in self.run(f"SHOW TABLES FROM {quoted(source)}"):
                original = f"{quoted(source)}.{quoted(table)}"
                cursor.execute(f"SHOW CREATE TABLE {original}")
                cursor.execute(cursor.fetchone()[1])
                cursor.execute(f"INSERT INTO {quoted(table)} SELECT * FROM {original}")

    def _flags(self) -> dict[str, object]:
        return {
            "basedir": self._programs.mariadb / "usr",
            "lc-messages-dir": self._programs.mariadb / "usr/share/mysql",
            "datadir": self._folder,
            "tmpdir": self._folder,
            "skip-name-resolve": "ON",
            "character-set-server": "utf8mb4",
            "innodb-log-file-size": "8M",
            "innodb-use-native-aio": "OFF",
            "innodb-flush-method": "fsync",
            **({"user": "root"} if os.geteuid() == 0 else {}),
        }

    def _install(self) -> None:
        """As the official image does: one root, who may come from anywhere with the password."""
        scripts = self._programs.mariadb / "usr/share/mysql"
        password = pymysql.converters.escape_string(self.root_password)
        statements = [
            "CREATE DATABASE mysql;\nUSE mysql;\nSET @auth_root_socket = NULL;",
            *((scripts / name).read_text() for name in _SYSTEM_TABLES),
            "DELETE FROM global_priv WHERE User != 'mariadb.sys';\nFLUSH PRIVILEGES;",
            f"GRANT ALL ON *.* TO root@'%' IDENTIFIED BY '{password}' WITH GRANT OPTION;\n",
        ]
        flags = [f"--{flag}={value}" for flag, value in self._flags().items()]
        result = subprocess.run(
            [self._programs.mariadbd, "--no-defaults", "--bootstrap", *flags],
            input="\n".join(statements),
            env=self._programs.mariadb_environment,
            capture_output=True,
            text=True,
        )
        if result.returncode:
            raise SandboxError(f"MariaDB could not create its tables: {result.stderr[-1000:]}")

    def _answers(self) -> bool:
        self._processes.check()
        with suppress(pymysql.OperationalError):
            return bool(self.run("SELECT 1"))
        return False
