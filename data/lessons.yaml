# The course, in order. This file also marks the folder above data/ as a course folder.
# The last word of a lesson's name is its topic. Its exercise and question ids begin with that.
00_start: {title: A first agent, minutes: 35, core: true}
01_three_homes: {title: Three homes for knowledge, minutes: 35}
02_memory: {title: Memory, minutes: 35, core: true}
03_memory_lifetime: {title: How long memory lives, minutes: 45}
04_skills: {title: Skills, minutes: 45, core: true}
05_frontmatter: {title: Frontmatter, minutes: 30, core: true}
06_disclosure: {title: Progressive disclosure, minutes: 40}
07_descriptions: {title: Descriptions, minutes: 25}
08_subagents: {title: Subagents, minutes: 60, core: true}
09_under_the_hood: {title: Under the hood, minutes: 30}
10_capstone: {title: Capstone, minutes: 60}
11_evaluation: {title: "Does the model obey?", minutes: 40}
12_ship: {title: Ship it, minutes: 75}
