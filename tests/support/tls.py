import subprocess

from tests.support.programs import require_program


def certify(folder):
    """A self-signed `fullchain.pem` for 127.0.0.1, and its `privkey.pem`."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
    request += "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    command = [require_program("openssl"), *request.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"
