"""What each agent and subagent of a `build(model)` function is given, and what it may change.

`replica` runs a copy of each agent up to its first request, under the protection of `guard`.
`file_probes` then tries its file tools, and `examine` collects the results in a `report`.
"""
