FROM python:3.11-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
RUN python -m venv /opt/stillhere
# The requirements come first, so that a change to the code does not install them again.
COPY requirements.txt .
RUN /opt/stillhere/bin/pip install --no-deps --requirement requirements.txt
COPY . .
RUN /opt/stillhere/bin/pip install --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home stillhere \
    && install --directory --owner stillhere --mode 700 /data /cache
COPY --from=build /opt/stillhere /opt/stillhere
ENV PATH=/opt/stillhere/bin:$PATH PYTHONUNBUFFERED=1 STILLHERE_HOME=/data STILLHERE_CACHE=/cache
USER 10001
WORKDIR /home/stillhere
EXPOSE 8000
CMD ["stillhere", "web", "--host", "0.0.0.0", "--port", "8000"]
