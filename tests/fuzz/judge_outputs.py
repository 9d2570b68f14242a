"""judge_outputs.py FOLDER: exits 1 unless Microsoft's validator accepts every container in the folder."""

import sys
from pathlib import Path

from reference.msdx import Msdx


def main(folder):
    msdx = Msdx()
    replies = {path: msdx.validate(path) for path in sorted(Path(folder).iterdir())}
    msdx.close()
    refused = {path: reply for path, reply in replies.items() if not reply.ok}
    for path, reply in refused.items():
        print(f"{path}: {reply.message}")
    print(f"Microsoft's validator accepts {len(replies) - len(refused)} of {len(replies)} outputs")
    return int(bool(refused) or not replies)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
