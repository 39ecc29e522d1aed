# The hooks run serially because torchdevlint spreads the files over all cores itself.
- id: torchdevlint
  name: torchdevlint
  description: Report PyTorch device-placement bugs
  entry: torchdevlint --force-exclude
  language: python
  types_or: [python, jupyter]
  require_serial: true
  minimum_pre_commit_version: "2.9.2"

- id: torchdevlint-fix
  name: torchdevlint --fix
  description: Apply the safe fixes for PyTorch device-placement bugs and report the rest
  entry: torchdevlint --force-exclude --fix
  language: python
  types_or: [python, jupyter]
  require_serial: true
  minimum_pre_commit_version: "2.9.2"

- id: torchdevlint-project
  name: torchdevlint (whole project)
  description: Report PyTorch device-placement bugs in every file, since a change can break the files that import it
  entry: torchdevlint
  language: python
  pass_filenames: false
  always_run: true
  minimum_pre_commit_version: "2.9.2"
