/**
 * Products whose names mean nothing else, so that one counts even as part of a package's name or an identifier. After
 * each come its other names, and after a colon the packages that do not carry its name. Other products need no entry:
 * they are found by a package of the same name. The index holds the names, so a change needs a new `DECISIONS.format`.
 */
const PRODUCTS = `postgresql postgres: pg pgx pq psycopg psycopg2 asyncpg npgsql postgrex, mysql: mysql2 pymysql mysqlclient aiomysql,
  mariadb, sqlite sqlite3: rusqlite aiosqlite libsql, mongodb mongo mongodbatlas: mongoose pymongo motor mongoid mongoengine,
  redis: ioredis jedis lettuce aioredis redigo rediss predis redix, valkey, memcached memcache: pymemcache memjs dalli,
  cassandra: gocql, dynamodb: dynamoose pynamodb, couchdb: pouchdb, couchbase, neo4j, clickhouse, duckdb, cockroachdb,
  influxdb, firebase, firestore, supabase, elasticsearch, opensearch, solr: pysolr, meilisearch, algolia: algoliasearch,
  kafka msk: kafkajs rdkafka aiokafka sarama karafka, rabbitmq: amqp amqps amqplib pika bunny lapin amqp091,
  activemq, zeromq zmq: pyzmq, nats, mqtt: mosquitto, sqs, sns, kinesis, bigquery, sidekiq, resque, zookeeper, etcd,
  graphql: graphene apollo urql gqlgen, grpc: grpcio tonic, protobuf: protobufjs prost, trpc, websocket websockets: ws wss,
  socketio, jwt: jsonwebtoken pyjwt jjwt, keycloak, auth0, okta, cognito, prisma, typeorm, sequelize, knex, sqlalchemy,
  hibernate, django, fastapi, nestjs, redux: reduxjs, mobx, zustand, rxjs, jquery, lodash, axios, tailwind tailwindcss,
  webpack, nginx, kubernetes k8s, terraform, ansible, datadog: ddtrace, opentelemetry, launchdarkly, twilio, sendgrid,
  mailgun, paypal, braintree, pytorch: torch, tensorflow, langchain, onnxruntime, pgvector, pinecone, qdrant, weaviate`;

const entries = PRODUCTS.split(/,\s+/).map((entry) => entry.split(": ").map((part) => part.split(" ")));

/** The product's first name, by each of its names. */
export const PRODUCT_NAMES: ReadonlyMap<string, string> = new Map(
  entries.flatMap(([names = []]) => names.map((name) => [name, names[0] as string])),
);

/** The product's first name, by each of its packages. */
export const PRODUCT_PACKAGES: ReadonlyMap<string, string> = new Map(
  entries.flatMap(([names = [], packages = []]) => packages.map((name) => [name, names[0] as string])),
);

/** The names of a product and of its packages, by its first name. */
export const PRODUCT_SPELLINGS: ReadonlyMap<string, string[]> = new Map(
  entries.map((entry) => [entry[0]?.[0] as string, entry.flat()]),
);
