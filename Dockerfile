FROM python:3.11-slim AS build
WORKDIR /src
COPY deploy/requirements.txt .
RUN python -m venv --without-pip /opt/revolver \
 && pip --python /opt/revolver/bin/python install --no-cache-dir --no-deps -r requirements.txt
COPY pyproject.toml README.md ./
COPY client client
COPY server server
COPY shared shared
RUN pip --python /opt/revolver/bin/python install --no-cache-dir --no-deps .

FROM python:3.11-slim
# A fresh named volume takes its owner from /data.
RUN useradd --uid 10001 --no-create-home revolver \
 && install -d -o revolver -m 700 /data
COPY --from=build /opt/revolver /opt/revolver
ENV PATH=/opt/revolver/bin:$PATH \
    REVOLVER_DATA=/data \
    REVOLVER_PUBLISHED_ON=0.0.0.0 \
    PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["revolver-noir", "health"]
ENTRYPOINT ["revolver-noir"]
CMD ["serve"]
