# For grading on macOS, Windows, or a Linux that denies user namespaces. See docs/instructor.md.
FROM python:3.13-slim
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 libseccomp2 && rm -r /var/lib/apt/lists
COPY requirements/base.txt /tmp/
RUN pip install --no-cache-dir --requirement /tmp/base.txt xgboost-cpu
COPY . /tmp/source
# The default environment for students' code is made now, since grading has no network.
RUN pip install --no-cache-dir --no-deps /tmp/source \
    && UV_NO_CACHE=1 autograder environment --course /tmp/source && rm -r /tmp/source
WORKDIR /course
ENTRYPOINT ["autograder"]
