FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && rm -r /source \
    && useradd --system --uid 10001 hoopcast \
    && install -d -o hoopcast /data /data/public

USER hoopcast
ENV HOOPCAST_HOME=/data
WORKDIR /data
VOLUME /data
ENTRYPOINT ["hoopcast"]
CMD ["run"]
