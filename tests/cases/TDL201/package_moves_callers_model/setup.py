from setuptools import setup

setup(name="sweep")
