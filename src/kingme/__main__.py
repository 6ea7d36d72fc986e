from kingme.cli import app

app(prog_name="kingme")
