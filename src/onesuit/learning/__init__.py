"""Learners that start from nothing and see only rewards.

| folder          | what it holds                                                          |
|-----------------|------------------------------------------------------------------------|
| `update_rules`  | the targets that a value can move towards. Read `q_learning.py` first  |
| `tabular`       | Q-tables. Like the next three, it has a `model.py` and a `train.py`    |
| `linear`        | linear weights                                                         |
| `dqn`           | a network                                                              |
| `own`           | a learner that is the user's own file                                  |
| `storage`       | what their files share                                                 |
| `training`      | what their training shares. Only training needs numpy and numba        |

`learner.py` is what every kind can do, and `own_code.py` the user's source as a learner keeps it.
`algorithms.py` makes a learner from the name that `--algorithm` takes, or from its file.
"""
