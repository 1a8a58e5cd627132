apiVersion: ecs.services.k8s.aws/v1alpha1
kind: TaskDefinition
metadata:
  name: web
spec:
  family: web
  requiresCompatibilities: [FARGATE]
  networkMode: awsvpc
  cpu: "256"
  memory: "512"
  containerDefinitions:
    - name: web
      image: public.ecr.aws/nginx/nginx:1.27
      portMappings:
        - containerPort: 80
      environment:
        - {name: STAGE, value: production}
        - {name: LOG_LEVEL, value: info}
      healthCheck:
        command: [CMD-SHELL, curl -f http://localhost/]
  tags:
    team: shop
