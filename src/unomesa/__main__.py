"""`python -m unomesa` is `uno`."""

from unomesa.cli import main

if __name__ == "__main__":
    main()
