# The image holds no secret and no solution, so it may be public.
FROM --platform=linux/amd64 debian:12
COPY . /warpup
RUN bash /warpup/setup.sh && rm -rf /var/lib/apt/lists/* /root/.cache
ENTRYPOINT ["/warpup/run.sh"]
