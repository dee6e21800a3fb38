"""pandas.read_html behind the interface of `kootable extract --format json`, so that `score` can judge it.

../shared/score --command "python $PWD/benchmarks/pandas_command.py" values structure kinds pitfalls
"""

import json
import sys
from contextlib import suppress
from pathlib import Path

import pandas
from pandas.api.types import is_float_dtype, is_integer_dtype


def described(frame: pandas.DataFrame, source: str, index: int) -> dict[str, object]:
    is_headed = not is_integer_dtype(frame.columns)
    columns = [
        {
            "name": str(position),
            "path": [*map(str, label if isinstance(label, tuple) else [label])] if is_headed else [],
            "type": "integer" if is_integer_dtype(kind) else "float" if is_float_dtype(kind) else "string",
        }
        for position, (label, kind) in enumerate(frame.dtypes.items())
    ]
    rows = json.loads(frame.to_json(orient="values", double_precision=15))
    return {
        "source": source,
        "index": index,
        "header_rows": frame.columns.nlevels * is_headed,
        "stub_columns": 0,
        "columns": columns,
        "records": [{"values": {str(position): value for position, value in enumerate(row)}} for row in rows],
    }


tables = []
for name in sys.argv[sys.argv.index("json") + 1 :]:
    with suppress(ValueError, IndexError):  # no table, or one that it cannot read
        frames = pandas.read_html(Path(name), flavor="lxml")
        tables += (described(frame, name, index) for index, frame in enumerate(frames))
print(json.dumps({"tables": tables}))
