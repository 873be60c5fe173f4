# For grading on macOS, Windows, or a Linux that denies user namespaces. See docs/instructor.md.
FROM python:3.12-slim
RUN apt-get update && apt-get install --yes --no-install-recommends libseccomp2 && rm -r /var/lib/apt/lists
COPY requirements/base.txt /tmp/
RUN pip install --no-cache-dir --requirement /tmp/base.txt xgboost-cpu
COPY . /tmp/source
RUN pip install --no-cache-dir --no-deps /tmp/source && rm -r /tmp/source
WORKDIR /course
ENTRYPOINT ["autograder"]
