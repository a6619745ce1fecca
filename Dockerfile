# Untried: this image has never been built. See docs/scaling.md.
FROM node:22-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-slim
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/skills skills
COPY --from=build /app/dist dist
USER node
# Made here, so that a new volume belongs to this user.
RUN mkdir -m 700 /home/node/.footnote
VOLUME /home/node/.footnote
ENTRYPOINT ["node", "dist/cli/main.js"]
