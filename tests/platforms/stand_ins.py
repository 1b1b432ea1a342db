"""Three programs of Windows that Wine lacks, for just the arguments that the launcher gives."""

import hashlib
import sys
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

match Path(sys.argv[0]).stem, sys.argv[1:]:
    case "curl", [*_, "--output", name, url]:
        try:
            urllib.request.urlretrieve(url, name)
        except urllib.error.URLError as error:
            sys.exit(f"curl: {error}")
    case "certutil", ["-hashfile", name, "SHA256"]:
        digest = hashlib.sha256(Path(name).read_bytes()).hexdigest()
        print(f"SHA256 hash of {name}:\n{digest}\nCertUtil: -hashfile command completed.")
    case "tar", ["-xf", name]:
        zipfile.ZipFile(name).extractall()
    case _:
        sys.exit(f"no stand-in for {sys.argv}")
